"""Risks that no phrase names: those that the scanner hears, and those in the figures."""

from copilot.review.loan.underwriter_kinds import Kind

UNNAMED = {
    kind.category: kind
    for kind in (
        Kind(
            "credit",
            "medium",
            "Something in the credit history needs explaining.",
            "Get a letter of explanation, and check the programme's rules.",
            "Find the item on the credit report.",
        ),
        Kind(
            "income",
            "medium",
            "Some of the income may not count in full.",
            "Qualify on the income that is documented and stable.",
            "Get two years of income records.",
        ),
        Kind(
            "employment",
            "medium",
            "The employment history may not be stable enough.",
            "Document two years of work, and that it will continue.",
            "Order a verification of employment.",
        ),
        Kind(
            "property",
            "medium",
            "Something about the property may affect its eligibility or value.",
            "Raise it with the appraiser early, and check the programme's rules.",
            "Get the documents that describe the property's condition and title.",
        ),
        Kind(
            "compliance",
            "high",
            "Something said may conflict with a true and complete application.",
            "Clarify it with the borrower, and refer the file to compliance if it stands.",
            "Record what was said and how it was resolved.",
        ),
        Kind(
            "assets",
            "medium",
            "The funds to close may not all be acceptable.",
            "Count only funds whose source is documented.",
            "Get two months of statements for each account.",
        ),
        Kind(
            "dti",
            "medium",
            "Debts may be high for the income.",
            "Pay down or restructure debts, or lower the loan amount.",
            "List every monthly obligation, and work out the ratio again.",
        ),
    )
}
"""For a risk that the scanner hears and no rule names."""

LOW_SCORE = Kind(
    "credit",
    "medium",
    "A credit score of {} is below the usual conventional minimum.",
    "Consider FHA, or a plan to raise the score before applying.",
    "Pull the full credit report, and confirm the middle score.",
)
HIGH_DTI = Kind(
    "dti",
    "medium",
    "The estimated debt-to-income ratio is {}, above the usual limit.",
    "Pay down debts, lower the loan amount or document more income.",
    "Verify each income and monthly debt, and work out the ratio again.",
)
HIGH_LTV = Kind(
    "property",
    "medium",
    "The loan is {} of the home's value, above the usual limit.",
    "Lower the loan amount, or find a programme that allows it.",
    "Confirm the value with an appraisal.",
)
