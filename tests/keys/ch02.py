from fractions import Fraction as F

from keys import World, bits, coin, fitted_mailbox, least, padded_share, root, yes_if


def new_mailbox(legitimate, flagged, spam):
    mail = fitted_mailbox(bits(flagged, legitimate - flagged), bits(spam, 0))
    return {
        "conditional": mail.given(y=1).p(x=1),
        "joint": mail.p(x=1, y=1),
        "posterior": mail.given(x=1).p(y=1),
    }


def earning_certainty(one_in, alpha):
    def estimate(messages):
        return padded_share(bits(messages, 0), 0, alpha=alpha)

    return {
        "messages": least(lambda messages: estimate(messages) <= F(1, one_in)),
        "zero": yes_if(estimate(100_000) == 0),
    }


def three_lengths(short, medium):
    messages = ["short"] * short + ["medium"] * medium
    return {"long": padded_share(messages, "long", ("short", "medium", "long"))}


def routes_part(n00, n01, n10, n11):
    mail = fitted_mailbox(bits(n01, n00), bits(n11, n10))
    return {"direct": padded_share(bits(n11, n01), 1), "generative": mail.given(x=1).p(y=1)}


def find_alpha(spam, estimate):
    def smoothed(messages, alpha):
        ones, zeros = messages + alpha, alpha
        return ones / (ones + zeros)

    alpha = root(lambda alpha: smoothed(spam, alpha) - estimate, 0, 100)
    return {"alpha": alpha, "doubled": smoothed(2 * spam, alpha)}


def useless_clue(legitimate, spam):
    mail = fitted_mailbox(bits(1, 3) * (legitimate // 4), bits(1, 3) * (spam // 4))
    posterior = mail.given(x=1).p(y=1)
    return {"posterior": posterior, "evidence": yes_if(posterior > mail.p(y=1))}


def two_estimates(truth):
    pairs = World.of_bits("a b", lambda a, b: coin(truth, a) * coin(truth, b))

    def miss(alpha):
        return pairs.mean(lambda m: abs(padded_share([m.a, m.b], 1, alpha=alpha) - truth))

    return {"ratio": padded_share([1, 1], 1) ** -2, "plain": miss(0), "smoothed": miss(1)}
