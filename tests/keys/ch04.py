from fractions import Fraction as F
from statistics import fmean

from scipy.stats import binom
from sklearn.metrics import f1_score, recall_score
from sklearn.naive_bayes import BernoulliNB

from keys import HALF, bits, mailbox, patterns, root, yes_if


def rare_spam(prior):
    posterior = mailbox(prior).given(x=1).p(y=1)
    return {"posterior": posterior, "decision": "spam" if posterior > HALF else "legitimate"}


def bank_costs(false_positive, false_negative):
    def saved_by_blocking(spam):
        return spam * false_negative - (1 - spam) * false_positive

    saved = saved_by_blocking(mailbox().given(x=0).p(y=1))
    return {
        "threshold": root(saved_by_blocking, 0, 1),
        "decision": "block" if saved > 0 else "deliver",
    }


def tipping_point(threshold):
    return {"prior": root(lambda prior: mailbox(prior).given(x=0).p(y=1) - threshold, 0, 1)}


def two_scores(low_count, low_spam, high_count, high_spam):
    groups = {
        0.1: bits(low_spam, low_count - low_spam),
        0.9: bits(high_spam, high_count - high_spam),
    }
    gaps = []
    for promised, labels in groups.items():
        gaps += [abs(promised - fmean(labels))] * len(labels)
    pairs = [(promised, label) for promised, labels in groups.items() for label in labels]
    share = fmean(label for _, label in pairs)
    return {
        "error": fmean(gaps),
        "brier": fmean((promised - label) ** 2 for promised, label in pairs),
        "rival": fmean((share - label) ** 2 for _, label in pairs),
    }


def needle(one_in, alarms):
    def roc_point(mail):
        return [mail.given(y=y).p(x=1) for y in (0, 1)]

    rates = (alarms, F(9, 10))
    mail = mailbox(F(1, one_in), rates)  # x says whether the message is blocked
    errors = mail.mean(lambda message: message.x != message.y)
    return {
        "precision": mail.given(x=1).p(y=1),
        "worse": yes_if(errors > min(mail.p(y=0), mail.p(y=1))),
        "roc": yes_if(roc_point(mail) != roc_point(mailbox(HALF, rates))),
    }


def many_tries(tries, tested):
    one = fmean(sum(mistakes) <= 1 for mistakes in patterns(tested))
    return {"one": one, "some": binom.sf(0, tries, one)}


def read_matrix(fp, tp):
    truth = [0] * (150 + fp) + [1] * (16 + tp)
    blocked = bits(fp, 150) + bits(tp, 16)
    return {
        "recall": recall_score(truth, blocked),
        "specificity": recall_score(truth, blocked, pos_label=0),
        "f1": f1_score(truth, blocked),
    }


def naive_by_hand(prizes, clicks):
    prize = bits(prizes, 3 - prizes) + bits(1, 5)
    click = bits(3, 0) + bits(clicks, 6 - clicks)
    model = BernoulliNB(alpha=1).fit(list(zip(prize, click, strict=True)), bits(3, 6))
    return {"posterior": model.predict_proba([[1, 0]])[0, 1]}


def leave_one_out(legitimate):
    mail = [(1, y) for y in bits(3, 2)] + [(0, y) for y in bits(1, legitimate)]

    def is_wrong(training, x, y):
        blocked = training.count((x, 1)) > training.count((x, 0))
        return blocked != y

    return {
        "training": fmean(is_wrong(mail, *message) for message in mail),
        "error": fmean(is_wrong(mail[:i] + mail[i + 1 :], *mail[i]) for i in range(len(mail))),
    }
