"""One table of typed answers, for both `pytest --answers` and the page. None means right."""

NUMBER, COUNT, CHOICE = "rare-spam.posterior", "four-counts.full", "rare-spam.decision"
RIGHT = {
    NUMBER: [
        "2/11", "0.182", "18.2%", "0,182", " 2 / 11 ", "18,2 %", ".182", "0.08/0.44", "1.82e-1",
        "²⁄₁₁", "0.182.", "０.１８２", "“0.182”", "+0.1818", "0.182\u00a0", "200/11%",
        "≈0.182", "~ 0.182", "= 2/11", "2/11 ≈ 0.182", "2/11 = 0.18", "0.08 / (0.08 + 0.36)",
        "1 − 9÷11", "1 - 81.8%", "2 × 11⁻¹", "2*11^-1", "2 x 11**-1", "[1 + 1]/{11}", "ln(1.1994)",
        "ln 1.1994", "2ln(√1.1994)", "sqrt(4/121)", "(4/121)^½", "∛8/11", "exp(-1.705)", "e^-1.705",
        "log₂(4)/11", "log10(100)/11", "-2^2/-22", "2^3^0/11", "π/17.28", "1,818.2/1e4",
        "1/(1 + e^(ln 4.5))", "ln(3)^2/6.64", "ln 2^2/7.62", "1/11*2", "4/11/2",
        "0.1818…", "0.1818...", "\u200b0.182", "2/11 ≈ 18%", "2/11 = 1.8e-1", "0,08/0,44",
        "1/(1 + e^1.504) = 0.222/1.222 = 0.182",
    ],
    COUNT: [
        "8190", "8,190", "8 190", "8\u202f190", "8190.0", "8.19e3", "16380/2", "2^13 - 2",
        "2¹³ − 2", "2(2¹² − 1)", "2 * 4,095", "exp(ln 8190)", "8,190 = 2**13 - 2",
    ],
    CHOICE: ["legitimate", " Legitimate", "LEGITIMATE.", "ham", "0"],
}  # fmt: skip
WRONG = {
    NUMBER: {
        "0.08": "that is the joint score; divide by p(x)", "2/3": "old posterior",
        "0.18": "three decimal places", "0.181": "three decimal places", "18.2": "% sign",
        "0.5": "hint", "−0.182": "hint", "1/0": "divides by zero", "1e999999999": "too large",
        "9" * 999: "cannot read", "1½": "cannot read", "0,1,82": "cannot read",
        "<img src=x onerror=alert(1)>": "cannot read", "__import__('os')": "cannot read",
        "constructor": "cannot read", "9^9^9^9": "too large", "1/9^999": "too large",
        "ln(0)": "no value", "sqrt(-1)": "no value", "(-8)^(1/3)": "no value", "0^-1": "no value",
        "log(1.2)": "which logarithm", "1/2π": "add brackets", "0.5 = 0.182": "not equal",
        "0.182 ≈ 0.5": "not equal", "(2/11": "cannot read", "2/11)": "cannot read",
        "2/": "cannot read", "ln": "cannot read", "=": "cannot read", "0 2/11": "cannot read",
        "0²⁄₁₁": "cannot read", "0.18²": "hint", "0.18₂": "cannot read", "2/11²": "hint",
        "(" * 50 + "1" + ")" * 50: "hint", "(" * 200: "cannot read",
        "2/11 = 0.19": "not equal", "2/11 = 0.181": "not equal", "2/11 ≈ 19%": "not equal",
        "2/11 =": "cannot read", "200/1,100": "comma", "2,000/11000": "comma",
        "0·182": "cannot read", "0.(18)": "cannot read",
    },
    COUNT: {
        "8.190": "whole number", "81,90": "whole number", "8,192": "entries", "7": "hint",
        "819⁰": "hint", "8¹⁹⁰": "hint", "2^13 - 2 = 8192": "not equal", "8190 = 2^13": "not equal",
    },
    CHOICE: {"spam": "threshold", "constructor": "choose from: legitimate, spam"},
}  # fmt: skip
TYPED = [(key, typed, None) for key, answers in RIGHT.items() for typed in answers]
TYPED += [(key, *pair) for key, answers in WRONG.items() for pair in answers.items()]
