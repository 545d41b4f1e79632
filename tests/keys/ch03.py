from scipy.stats import binom

from keys import World, chain_probability, coin, differ, least, mailbox, yes_if


def next_draw(label, feature):
    mail = mailbox()
    twice = World.of_bits("y a b", lambda y, a, b: mail.p(y=y, x=a) * mail.given(y=y).p(x=b))
    return {
        "probability": mail.given(y=label).p(x=feature),
        "again": twice.given(a=feature).p(b=feature),
    }


def how_many_draws(p, draws, factor):
    def variance(n):
        return n * float(p) * float(1 - p) / n**2

    target = variance(draws) / factor**2
    return {
        "error": binom.std(draws, float(p)) / draws,
        "draws": least(lambda n: variance(n) <= target * (1 + 1e-12), start=draws),
        "rare": binom.var(1, float(p) / 100) / (float(p) / 100 / factor) ** 2,
    }


def quiet_mailbox(flagged):
    mail = World.of_bits("x y", lambda x, y: coin(flagged, x) * mailbox().given(x=x).p(y=y))
    return {"spam": mail.p(y=1), "rate": mail.given(y=1).p(x=1)}


def new_sentence(sentence, last):
    messages = ["claim your prize", "claim your free gift", "your gift", last]
    return {"probability": chain_probability(messages, sentence)}


def keep_some(draws, feature):
    pairs = World.of_bits("y x", lambda y, x: draws * mailbox().p(y=y, x=x))
    kept = pairs.given(x=feature)
    return {
        "kept": kept.total(),
        "share": kept.p(y=1),
        "classify": yes_if(kept.p(y=1) == mailbox().given(x=feature).p(y=1)),
    }


def wrong_order(prior):
    right = mailbox(prior)
    drawn = World.of_bits("y x", lambda y, x: right.p(y=y) * right.p(x=x))
    caught = differ(drawn.p(y=1), right.p(y=1)) or differ(drawn.p(x=1), right.p(x=1))
    return {
        "both": drawn.p(y=1, x=1),
        "totals": yes_if(caught),
        "learned": drawn.given(x=1).p(y=1),
    }


def two_chains(prior):
    spam = chain_probability(["call now", "win now", "call today"], "call now")
    legitimate = chain_probability(["call me now", "call now please", "please call me"], "call now")
    mail = mailbox(prior, (legitimate, spam))  # x says whether the message is "call now"
    return {"legitimate": legitimate, "posterior": mail.given(x=1).p(y=1)}


def chain_with_loop(start):
    """List the messages with up to two hundred words "win"; the rest have no weight to speak of."""
    weights = {("call", 2, 1): (1 - start) / 2}
    for first, lead, chance in [("win", 0, start), ("call", 1, (1 - start) / 2)]:
        for wins in range(1, 200):
            weights[first, lead + wins + 1, 1] = chance / 2 ** (wins - 1) / 6
            weights[first, lead + wins, 0] = chance / 2 ** (wins - 1) / 3
    messages = World("first words now", weights)
    return {
        "ends": messages.p(now=1),
        "began": messages.given(now=1).p(first="win"),
        "length": messages.mean(lambda message: message.words),
    }
