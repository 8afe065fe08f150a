"""The slips that can be named with no help from the author."""

from dataclasses import dataclass

# The id, which is stored with marks; a label for staff; and what the student is told.
_CATALOGUE = {
    "sign": ("Wrong sign", "Your answer has the wrong sign."),
    "reciprocal": ("Reciprocal", "Your answer is the {} of the right one."),
    "complement": ("1 − p for p", "Your answer is 1 minus the right one. Did you find the opposite event?"),
    "percent": ("Percent for a fraction", "Your answer is 100 times too {}. Note that 5% is 0.05, not 5."),
    "squared": (
        "Variance for standard deviation",
        "Your answer is the square of the right one, as a variance is of a standard deviation.",
    ),
    "square_root": (
        "Standard deviation for variance",
        "Your answer is the square root of the right one, as a standard deviation is of a variance.",
    ),
    "log_base": ("Log to the wrong base", "You used logs to base {}. Here log means the natural log."),
    "factor": ("Off by a constant factor", "Your answer is {} times the right one."),
    "term": ("Off by a constant term", "Your answer is off by a constant term, {}."),
    "off_by_one": (
        "Off by one",
        "Your answer is off by one. Check which way you rounded, or how you counted.",
    ),
    "not_whole": (
        "Not a whole number",
        "The answer is a whole number. Decide which way yours must be rounded.",
    ),
    "rounding": ("Rounded too early or too far", "Your answer is close, but not close enough. {}"),
    "rounded_constant": (
        "Rounded constant in a formula",
        "A constant in your formula is rounded. Give it exactly, such as 1/3 for 0.333.",
    ),
    "misstep": ("One step gone wrong", "{}"),
    "another_whole": (
        "Another whole number",
        "Your answer is close, but it is not the right one, even to three significant figures.",
    ),
    "width": ("Wrong width", "Each end is close, but the width of your interval is wrong. Check the margin."),
    "missing_variable": ("Missing variable", "The answer depends on {}, but yours does not."),
    "missing_size": (
        "Sum for a mean",
        "Your answer is {0} times the right one. Is a factor of 1/{0} missing?",
    ),
    "extra_size": (
        "Mean for a sum",
        "Your answer is the right one divided by {0}. Is there a 1/{0} too many?",
    ),
    "wrong_size": ("Wrong size, such as n for n − 1", "You have {} where it should be {}."),
    "wrong_index": ("Wrong index", "Check your indices: you have {} where it should be {}."),
    "dropped_covariance": (
        "Dropped covariance",
        "Your answer drops a covariance. It would be right if {} were independent.",
    ),
    "assumed_independence": (
        "Assumed independence",
        "Your answer would be right if {} were independent, but they need not be.",
    ),
    "counted_twice": ("Overlap counted twice", "Your answer counts P({}) once too often."),
    "transposed": ("Transposed", "Your answer is the transpose of the right one."),
    "shape": ("Wrong size", "Your answer is {}, but it should be {}."),
    "reversed": ("Ends reversed", "The ends are the wrong way round. The smaller comes first."),
    "brackets": (
        "Wrong kind of bracket",
        "The ends are right, but check which of them belong to the interval.",
    ),
    "opposite": ("Opposite direction", "Your vector points the opposite way."),
    "varying_term": (
        "Off by a term that is not constant",
        "Your answer differs from the right one by more than a constant: the difference depends on {}.",
    ),
    "boundary": ("Boundary in or out", "The boundary {} to the region, so the sign is {}, not {}."),
    "reversed_inequality": (
        "Inequality reversed",
        "The boundary is right, but the inequality points the wrong way. Did you divide by a negative?",
    ),
    "wrong_relation": (
        "Equation for inequality, or the reverse",
        "The boundary is right, but use {}, not {}.",
    ),
    "condition": ("Fails a condition", "{}"),
    "missing_member": ("Values missing", "What you gave is right, but there are {} values in all."),
    "extra_member": ("Extra values", "You have all the right values, but also some that do not belong."),
}

SLIPS = {slip: label for slip, (label, _) in _CATALOGUE.items()}


@dataclass(frozen=True)
class Slip:
    id: str
    message: str


def slip(name: str, *details: object) -> Slip:
    return Slip(name, _CATALOGUE[name][1].format(*details))
