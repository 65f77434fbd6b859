"""The risks that an underwriter looks for, how borrowers put them, and what answers each."""

import re
from dataclasses import dataclass

from copilot.review.loan.facts_topics import cue


@dataclass(frozen=True)
class Kind:
    category: str
    severity: str
    description: str
    mitigation: str
    review: str
    """What to collect or check."""
    words: re.Pattern[str] | None = None


KINDS = (
    Kind(
        "credit",
        "high",
        "A bankruptcy, foreclosure or short sale is on record.",
        "Check the programme's waiting period and the credit built since.",
        "Get the discharge or sale papers, with their dates, and a letter of explanation.",
        cue("bankrupt\\w*|chapter (?:7|13|seven|thirteen)|foreclos\\w+|short sale|deed in lieu"),
    ),
    Kind(
        "credit",
        "medium",
        "Late or missed payments were mentioned.",
        "Show twelve months of payments on time, with a letter of explanation.",
        "Check the dates and depth of the late payments on the credit report.",
        cue("""late (?:payments?|on|once|twice)|(?:days?|months?|was|were|been|paid|went) late|lates
            missed (?:\\w+ ){0,4}payments?|(?:fell|got|am|i'm|we're|months?) behind|delinquen\\w+
            (?:thirty|sixty|ninety|[369]0)[- ]day late|forbearance|past due|default(?:ed)?"""),
    ),
    Kind(
        "credit",
        "medium",
        "A collection, charge-off, judgment or repossession was mentioned.",
        "Find out whether it must be paid before closing, and document the outcome.",
        "Get the account's status and balance, and a letter of explanation.",
        cue("""collections?|collectors?|charge[d]?[- ]offs?|judge?ment|repo(?:ssess\\w+|'d)?
            (?:tax|irs) lien|garnish\\w+|debt settlement"""),
    ),
    Kind(
        "credit",
        "medium",
        "The credit history may be too thin to score.",
        "Build a history from rent, utility and insurance payments.",
        "Ask for twelve months of rent and utility records.",
        cue("thin (?:file|credit)|no credit (?:history|score)|never had (?:a credit card|credit)"),
    ),
    Kind(
        "income",
        "medium",
        "Part of the income varies, and may not all count.",
        "Average it over two years, or qualify on base pay alone.",
        "Get two years of W-2s and a year-to-date pay breakdown.",
        cue("""(?:rest is|mostly|all|on|plus|straight) commissions?
            commission[- ](?:only|based)|(?:overtime|bonus|commission|tips|hours|income
            pay)\\w*\\b[^.?]{0,70}(?:var(?:y|ies)|all over|up and down|depends|not guaranteed
            swings?|fluctuat\\w+)|hit or miss|seasonal|doordash|uber|lyft
            side (?:gig|hustle|business)"""),
    ),
    Kind(
        "income",
        "high",
        "The documented income may be lower than what is earned.",
        "Qualify on documented income, or consider a bank-statement programme.",
        "Get two years of tax returns and a year-to-date profit and loss statement.",
        cue("""writes?[- ]offs?|wr[io]te (?:\\w+ ){0,2}off|under the table|paid (?:in )?cash
            lot's cash|only shows?
            (?:income|revenue|business|sales|profit) (?:\\w+ ){0,2}(?:down|dropped|fell)
            (?:down|slow|bad) year|haven't filed"""),
    ),
    Kind(
        "employment",
        "medium",
        "The job is new, or has not yet begun.",
        "Show a two-year history in the same line of work.",
        "Get the offer letter and a verification of employment, with any probation period.",
        cue("""probation\\w*|new job
            (?:changed|switched|changing|switching) (?:jobs|careers|employers|companies|fields)
            (?:just|only) started(?! look| shop| think)
            started (?:\\w+ ){0,4}(?:weeks?|months?) ago
            start (?:\\w+ ){0,5}next (?:week|month)|been there (?:\\w+ ){1,2}(?:weeks|months)"""),
    ),
    Kind(
        "employment",
        "high",
        "Employment has been interrupted, or may be.",
        "Qualify only on income that will continue, and verify it again before closing.",
        "Get a written work history that explains any gap or planned change.",
        cue("""laid off|layoffs?|lost (?:my|his|her) job|out of work|unemployed|between jobs
            (?:being|getting|got) (?:acquired|bought out|let go)|restructuring
            (?:plant|store|office|company)(?:'s| is) (?:closing|shutting)
            furlough\\w*|(?:to|might|may|about) quit\\w*|(?:employment|month|year) gap|gap in
            temp (?:work|job|agency)|contract (?:ends|is up|runs out)
            (?:give|giving|gave) (?:my )?notice"""),
    ),
    Kind(
        "employment",
        "medium",
        "Self-employment may be too recent to count.",
        "Check for two years of self-employment, or one after like work as an employee.",
        "Get the business's start date, licence and filed returns.",
        cue(
            """went (?:freelance|self-employed|1099|independent|out on my own)
            (?:switched|moved) to (?:a )?1099"""
        ),
    ),
    Kind(
        "property",
        "medium",
        "The home's condition may not meet the lender's standards.",
        "Have it repaired before closing, or use a holdback or renovation loan.",
        "Get the inspection report and a contractor's estimate.",
        cue("""(?:roof|furnace|septic|basement|foundation
            wiring)(?:'s)? (?:\\w+ ){0,4}(?:leak\\w*|shot|bad|crack\\w*|sinking|fail\\w+
            replac\\w+)|(?:needs?|needed) (?:a )?new (?:roof|furnace|septic)
            foundation (?:issues?|problems?)|cracks? in the|mold|termites?|asbestos
            knob and tube|water damage|tarp|had a \\w* ?fire|peeling paint|fixer"""),
    ),
    Kind(
        "property",
        "medium",
        "Work may have been done without permits.",
        "Get the work permitted, or have the home valued without it.",
        "Check the permit records, and tell the appraiser.",
        cue(
            """unpermitted|(?:without|no|never (?:got|pulled)|didn't (?:get|pull)) (?:(?:a|the
            any) )?permits?|(?:wasn't|never|not) permitted|code violation
            (?:finished|converted|enclosed) the \\w+ (?:himself|herself|themselves|ourselves)"""
        ),
    ),
    Kind(
        "property",
        "medium",
        "The building or its association may not be eligible.",
        "Review the project early, and keep a lender for ineligible projects in reserve.",
        "Get the association's questionnaire, budget and details of any lawsuit.",
        cue(
            """special assessment|litigation|lawsuit|suing|non-?warrantable|double-wide
            mobile home|manufactured"""
        ),
    ),
    Kind(
        "property",
        "medium",
        "The home may be costly or hard to insure.",
        "Get an insurance quote now, and count it in the payment.",
        "Order the flood determination and proof of insurance.",
        cue("flood (?:zone|plain|insurance)|floodplain|insurer dropped"),
    ),
    Kind(
        "property",
        "medium",
        "The appraisal may not support the price.",
        "Plan for a lower price, a larger down payment or a second opinion of value.",
        "Compare the price with recent sales.",
        cue("apprais\\w+ (?:came in |was )?(?:low|under|short)|appraisal gap|over asking"),
    ),
    Kind(
        "compliance",
        "critical",
        "The borrower raised misstating how the home will be used.",
        "Record the true occupancy, and refer the file to compliance.",
        "Confirm the intended occupancy in writing.",
        cue(
            """(?:say|put|call|list|mark|tell them) (?:\\w+'?\\w* ){0,5}(?:primary|living there
            live there|owner[- ]occupied)"""
        ),
    ),
    Kind(
        "compliance",
        "critical",
        "The borrower raised leaving out or misstating a fact.",
        "State that the application must be complete and true, and refer the file to compliance.",
        "Verify the fact in question with an independent source.",
        cue("""(?:don't|not) (?:mention|disclose|report|tell) (?:it|that|the|them|anyone)
            leave (?:it|that|\\w+ \\w+) off|off the application|whatever number|just on paper
            going to check|fudge|backdate|on the side,? (?:and|so)
            pay(?:ing)? (?:\\w+ ){1,2}back on the side|(?:call it|say it's|say it was) a gift
            (?:have|need) to know about"""),
    ),
    Kind(
        "assets",
        "medium",
        "Some of the funds may be hard to source.",
        "Use only funds with a paper trail, or let them season for sixty days.",
        "Get two months of statements and the source of each large deposit.",
        cue("""(?:large|big|cash) deposit|deposited|cash (?:at home|in a safe|under)
            in (?:a|the|my) safe|mattress(?<!a mattress)|crypto\\w*|bitcoin|overseas account
            wired? (?:it )?from"""),
    ),
    Kind(
        "assets",
        "low",
        "Part of the funds is a gift, which has to be documented.",
        "Get a signed gift letter and a record of the transfer.",
        "Confirm the donor, the amount and that nothing is to be repaid.",
        cue("""(?:is|as|it's|be) a gift|gifting|gift from|(?:parents|mom|dad|mother|father
            uncle|aunt|grand\\w+|in-laws) (?:\\w+ ){0,3}(?:giving|give|gave|chipping|kicking)"""),
    ),
    Kind(
        "assets",
        "high",
        "The funds to close may be borrowed, or leave no reserves.",
        "Count only the borrower's own or secured funds, and check the reserves required.",
        "Verify the funds to close and what remains afterwards.",
        cue("""cash advance|take it back|pay(?:ing)? (?:him|her|them) back
            borrow\\w* (?:\\w+ ){0,3}from|lend(?:ing)? (?:me|us)|wipes? (?:us|me) out
            (?:all|everything) (?:we|i)(?:'ve)? (?:have|got)(?=[,.])|no (?:savings|reserves)"""),
    ),
    Kind(
        "dti",
        "medium",
        "A debt signed for someone else may count against the borrower.",
        "Leave it out only with proof that the other party has paid it for twelve months.",
        "Get the note and twelve months of the payer's statements.",
        cue("co-?sign(?:ed|er on)"),
    ),
    Kind(
        "dti",
        "medium",
        "A new or uncounted debt may raise the debt-to-income ratio.",
        "Count the payment, and ask for no new credit before closing.",
        "Get the terms of the debt, and work out the ratio again.",
        cue("""just (?:financed|leased)
            (?:buy|buying|lease|leasing|get|getting|bought|financ\\w+) a new (?:car|truck)
            owe the irs|back taxes|maxed|deferment|deferred(?! comp)|balloons?
            (?:pretty|really|we're) stretched"""),
    ),
)
