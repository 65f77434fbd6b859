"""Each example marks its details as {KIND:words}. A bar separates the lines of a conversation."""

# ruff: noqa: E501

import re

import pytest

from copilot.privacy.conversation import mask, mask_lines
from copilot.privacy.kinds import SECRET

MARK = re.compile(r"\{(\w+):([^}]*)\}")


def examples(text):
    return pytest.mark.parametrize("example", [row.strip() for row in text.strip().splitlines()])


def check(example):
    said, wanted = (MARK.sub(form, example).split(" | ") for form in (r"\2", r"[\1]"))
    assert mask_lines(said) == wanted
    assert mask_lines(wanted) == wanted
    assert mask_lines(mask_lines(said, SECRET)) == wanted


@examples("""
    It's {SSN:123-45-6789}, 30 years old.
    My social is {SSN:one two three, four five, six seven eight nine}.
    Social Security number {SSN:123,456,789}, I think.
    my social is {SSN:one to three for five six seven eight nine}
    The SSN is {SSN:123. 45. 6789}.
    And your social? | Hang on. | Take your time. | Okay, {SSN:five twelve, forty-four, ninety oh one}.
    {SSN:nine eight seven six five four three two one} is my social.
    Use {CARD:4111 1111 1111 1111} please.
    Charge {CARD:378282246310005} for 12 seats.
    The card is {CARD:forty-one eleven, eleven eleven, eleven eleven, eleven eleven}.
    It's a Visa, {CARD:4242-4242-4242-4242}, expires {CARD:09/28}, CVV {CARD:123}.
    Which card? | The Amex. | And the expiry? | {CARD:March twenty twenty-nine}. | Code? | {CARD:4410}.
    And the three digits on the back? | {CARD:Seven twenty}.
    The routing number is {ACCOUNT:021000021} and the account is {ACCOUNT:double seven four one nine oh}.
    My member number's {ACCOUNT:four four seven one nine}, and I owe 4,500.
    May I have your policy number? | {ACCOUNT:HP 662 019}.
    Loan number {ACCOUNT:B as in boy, 4471920}.
    Send it to {ACCOUNT:GB82 WEST 1234 5698 7654 32} today.
    iban {ACCOUNT:de89370400440532013000}
    My driver's license is {ACCOUNT:D123-4567-8901}.
    Passport number {ACCOUNT:X1234567}.
    Just the last four of your social? | Sure, {ACCOUNT:sixty-seven eighty-nine}.
    The last four, {ACCOUNT:6789}.
    It's, um, {SSN:five two one, and then four four}, and the last four are {SSN:nine oh one two}.
    My social is {SSN:521 44 9012} and my wife's is {SSN:521 44 9013}.
    Social? | Why do you need that? | For the credit pull. | Fine. {SSN:521-449012}.
    Card's {CARD:five five five five, four four four four, three three three three, one one one one}, expiry {CARD:oh nine twenty-eight}, code {CARD:four one two}.
    Our customer ID is {ACCOUNT:AC-44719}.
    It's the one ending in {ACCOUNT:4242}.
    Do you have the loan number? | It's on the statement somewhere, here, {ACCOUNT:88 41 20 77}.
    Your social? | It's {SSN:nine hundred, twelve, three thousand}.
    Last four of the account? | I believe it would be {ACCOUNT:forty-four seventeen}.
    The last four on that checking account are {ACCOUNT:eighty-one twenty}.
    The loan number on my statement is {ACCOUNT:44-1920}.
    Which account should we use? | The checking, it ends {ACCOUNT:7731}.
""")
def test_secret_numbers_are_masked_however_they_are_said(example):
    check(example)


@examples("""
    Call {PHONE:(415) 555-0142} for 2 minutes.
    From {PHONE:415-555-0142} to {PHONE:415.555.0199}.
    It's {PHONE:five five five, oh one four two}.
    Oh, {PHONE:four one five, triple five, zero one, uh, four two}, after 5 pm.
    Try {PHONE:one eight hundred five five five oh one hundred}.
    My cell is {PHONE:4,155,550,142}.
    What's the best number? | {PHONE:Four fifteen, five fifty-five, twelve twelve}.
    London is {PHONE:+44 20 7946 0958}, or {PHONE:07700 900311}.
    Desk is {PHONE:415-555-0142}, extension {PHONE:204}.
    It's {PHONE:555-0142}.
    Area code {PHONE:six one seven}, and the number is {PHONE:555 o 142}.
    Write to {EMAIL:dana.k+crm@example.co.uk}.
    Send it to {EMAIL:dana dot k at example dot com} and I'll look.
    It's {EMAIL:d-a-n-a, underscore, k, at north wind dot io}.
    Use my personal one, {EMAIL:denise m seventy-nine at postbox dot net}. Not the work one.
    {EMAIL:H nakamura, then the number eight, at tidemail dot net}.
    I'm {EMAIL:brett at Bluffline.com}, thanks.
    That's {EMAIL:sam jones at gmail}.
    Yes, {EMAIL:info at acme dash corp dot co dot uk}.
    We're at {ADDRESS:418 Larkmoor Court, unit B, in Alamogordo}, till June.
    It's {ADDRESS:fourteen twenty Maple Street}, and we love it.
    its {ADDRESS:fourteen twenty maple street apartment four springfield illinois six two seven oh four}
    {ADDRESS:1600 N. 42nd St., Suite 200, St. Louis, MO 63101-1234} is the office.
    Mail goes to {ADDRESS:P.O. Box 77, Reno, Nevada}.
    The house is {ADDRESS:nine oh five Old Quarry Way}.
    What's the address? | {ADDRESS:Twenty-two Larkspur}.
    It's {ADDRESS:Flat 2, 19 Cobden Street, Leeds LS1 4AB}.
    The office is {ADDRESS:Hauptstrasse 12, Berlin}, not {ADDRESS:8 rue de la Paix}.
    Go to {ADDRESS:12 Oak Avenue}, Dana will meet you.
    We're buying {ADDRESS:fifty-two eighteen West Lake Shore Drive in Fort Worth}, if we can.
    {ADDRESS:Two hundred and twelve Fifth Avenue, apartment three B, New York, New York, one oh oh one oh}.
    It's {ADDRESS:88 Harbor View, third floor}.
    Mail goes to {ADDRESS:905 East Harlan, Sedalia}.
    Reach me at {PHONE:415 555 0142} or {EMAIL:j dot o'neil at example dot org}.
    My email is {EMAIL:M as in Mary, K, at example dot com}.
    Email's {EMAIL:priya underscore n eighty-eight at mail dot example dot com}.
    It is {EMAIL:Dana.K at example.com}.
    My date of birth is {BIRTH_DATE:three fourteen nineteen eighty-five}.
    And the zip? | {ADDRESS:Nine four one oh seven}.
    It's {BIRTH_DATE:March third, eighty-five}.
    Date of birth, {BIRTH_DATE:fifth of December, ninety-one}. We're at {ADDRESS:21 Alder Commons}.
    I was born on {BIRTH_DATE:the twenty-first of May, two thousand and one}.
    DOB {BIRTH_DATE:03/04/1985}, phone {PHONE:415 555 0142}.
    Date of birth? | {BIRTH_DATE:Oh three, fourteen, eighty-five}.
    Your birthday? | {BIRTH_DATE:June 4th}. | Mm-hm. | {BIRTH_DATE:Nineteen seventy-nine}.
    Born {BIRTH_DATE:May 2, 2002}, and he's {BIRTH_DATE:January 3rd, 2001}. Let's meet June 6.
    Birth date and social? | {BIRTH_DATE:July 8, 1968}, and {SSN:123 45 6789}.
    What's a good number for you? | Use the work one, {PHONE:five five five, twelve thirty-four}.
    It's {PHONE:five five five}, that's the exchange, {PHONE:zero one four two}.
    Text me at {PHONE:five fifty-five, oh one hundred}.
    Date of birth? | Sure. I'm an old man, {BIRTH_DATE:June ninth}.
    And your wife's date of birth? | Hers is {BIRTH_DATE:eleven, two, eighty-eight}.
    Birthday is {BIRTH_DATE:the third of the fourth, nineteen ninety}.
    Born in {BIRTH_DATE:March of eighty-five, on the third}.
    I was born {BIRTH_DATE:March, uh, the third, nineteen, uh, eighty-five}.
    Dana Cole, {BIRTH_DATE:October ninth, two thousand one}.
    I'm at {ADDRESS:forty-two Juniper Way}.
    We live at {ADDRESS:nine twelve West Fifty-Third Street, number four}.
    It's {ADDRESS:twelve oh six Twenty Second Avenue South}.
    It's {ADDRESS:seventy-seven Two Rivers Road}.
    The house on {ADDRESS:Maple Street, number fourteen}.
    It's {ADDRESS:310 Avenue of the Americas}.
    It's {ADDRESS:18 Old Mill Race, Dayton, Ohio}.
    We're at {ADDRESS:4410 Camino Real, Unit 2}.
    It's {ADDRESS:fourteen twenty, um, Maple, uh, Street}.
    It's {ADDRESS:88 Larkspur Lane, that's in Dayton, 45402}.
    It's {ADDRESS:88 Larkspur Lane. Dayton. 45402}.
    It's {ADDRESS:61 Will Rogers Drive}.
    The property's {ADDRESS:sixty-one Great Oak Circle, over in Fairview}.
    We made an offer on {ADDRESS:two fourteen Birchwood}.
    Ship to {ADDRESS:Kerkplein 4, 1012 AB Amsterdam, Netherlands}.
    She is at {ADDRESS:Vodickova 31 Apt. 12, Prague, Czech Republic 11000}.
    Find us at {ADDRESS:Suite 410 27 Rosewood Spur, Perth, WA 6000}.
    It's {ADDRESS:9 Elm Road, Dayton, OH, United States 45402}.
    It's {EMAIL:first name dot last name at example dot com}.
    My email's {EMAIL:will at example dot com}.
    It's {EMAIL:dana k, all one word, at north wind freight dot com}.
    It's {EMAIL:d dot cole at, uh, e-x-a-m-p-l-e dot com}.
    Send it to {EMAIL:accounts payable at example dot org}.
    Copy {EMAIL:marcus dot lee at the hill group dot com}.
    It's {EMAIL:dana at smith and sons dot com}.
""")
def test_personal_details_are_masked_however_they_are_said(example):
    check(example)


@examples("""
    Your social? | {SSN:One two three}. | Mm-hm. | {SSN:Four five}. | Okay. | {SSN:6789}. | Price? | 425.
    Your social? | {SSN:123}. | {SSN:123}. | {SSN:45}. | And the last four? | {SSN:6789}, that's it.
    {SSN:One two three} | mm-hm | {SSN:four five} | yep | {SSN:six seven eight nine}
    Card number? | {CARD:4111} | {CARD:4111}, yes | {CARD:1111} | Go on. | {CARD:1111} | {CARD:1111}
    {CARD:4111} | Mm-hm. | {CARD:1111} | Mm-hm. | {CARD:1111} | Mm-hm. | {CARD:1111}
    My cell is {PHONE:four one five} | Uh-huh. | {PHONE:five five five} | {PHONE:oh one four two}.
    It's {PHONE:415}. | {PHONE:415}. | {PHONE:555}. | {PHONE:555}. | {PHONE:0142}.
    Account number is {ACCOUNT:7731}, let me turn the page, {ACCOUNT:0492}.
    My social is {SSN:123-45-6789}, sorry, {SSN:6798}.
    Your email? | It's {EMAIL:dana dot k} | Mm-hm. | {EMAIL:at example dot com}.
    Your email? | {EMAIL:dana at} | {EMAIL:example dot com}.
    Address? | {ADDRESS:Fourteen twenty}. | Mm-hm. | {ADDRESS:Maple Street}.
    {ADDRESS:9 Elm Road}. | Okay. | {ADDRESS:Apartment 4}. | Yep. | {ADDRESS:Dayton, Ohio, 45402}.
    {ADDRESS:9 Elm Road}. | Which city? | {ADDRESS:Dayton}. | Thanks, Dana.
    Social, whenever you're ready. | It starts {SSN:five two one}... hold on, the dog. | No rush. | Okay. Then {SSN:forty-four}. | Got it. | And it ends {SSN:ninety twelve}.
    I need your Social Security. | {SSN:Five twenty-one}. | Okay. | {SSN:Forty-four}. | Yes. | {SSN:Ninety twelve}.
    Your social? | {SSN:Five two one, four four} | Five, sorry, you cut out, could you give me the end of that one more time please? | {SSN:Nine oh one two}.
    What's the address? | It's on {ADDRESS:Maple Street}. | Number? | {ADDRESS:Fourteen twenty}.
    It's {EMAIL:dana dot k} | Mm-hm. | {EMAIL:at example dot com}.
    Can I have the card? | It's a Visa. Let me find my glasses. {CARD:Forty-one eleven}. | Okay. | {CARD:Twelve hundred}.
    Card number? | {CARD:4111 1111 1111 1111}. | Thanks. | It's {CARD:oh nine, twenty-eight}, and {CARD:four one two} on the back.
""")
def test_a_detail_read_out_over_several_lines_is_masked_in_each(example):
    check(example)


@examples("""
    {SSN:123-45-6789} | What do you earn? | Enough. | I wrote {SSN:6789} on the form.
    {PHONE:415-555-7142} | We can talk on Friday. | I'll try the {PHONE:seventy-one forty-two} line.
    {ADDRESS:1420 Maple Street} | How is the roof? | Old. | So {ADDRESS:fourteen twenty Maple} needs work.
    Born {BIRTH_DATE:May 2, 2002}. | {BIRTH_DATE:May second}, got it.
""")
def test_a_later_repeat_is_masked(example):
    said, wanted = (MARK.sub(form, example).split(" | ") for form in (r"\2", r"[\1]"))
    assert mask_lines(said) == wanted


@examples("""
    It's $1,250,000, or 1,187,500 after the discount.
    Between 450,000 and 500,000, maybe 425-450.
    Seven hundred to seven-fifty, or four fifty to four seventy-five.
    Four twenty-five, four fifty, five ten, something like that.
    Account? | Acme. | How many seats? | 1250.
    Three eighty. | Okay. | Four ten. | Right. | Twenty-five hundred.
    The loan is 412,500 at 6.875 for 30 years, so 2,710 a month.
    Four hundred twenty-five thousand six hundred and fifty dollars.
    The rate is six point one two five, or 6.375, 6.5, 6.625.
    Scores were seven oh five, seven ten, six ninety.
    We grew in 2019, 2020, 2021, 2022.
    Tiers are 250, 500, 1000, and then 15, 20, 30, 45, 60.
    We have 500-1000 users and two to three admins.
    Let's meet March third, eleven thirty, or 3/14/2027 at 10:30.
    Call me at four thirty, or 9:30, 10:30, 11:30.
    The company was founded on June 5, 1987.
    I was born in 1985.
    My Social Security is twenty-nine hundred, and hers is fourteen-fifty.
    The last four years we did 1200 a month.
    The contract ends in 2027 and expires March 2028.
    The card has 4500 on it, and the account is at 125,000.
    My checking is about 12,450 and savings is 38,275.
    I'll need your social later. | Fine. | And your score? | Seven forty.
    What's your number, budget wise? | Four twenty-five. | Okay. | Maybe four fifty.
    It's a two hour drive, 20 miles down the road, on a one way street.
    Look at example dot com, or find us at acme.com.
    I'm Dana at Northwind. Com is not my area.
    We're SOC 2, ISO 27001, and on Office 365 with a 401k and W-2s.
    I'll email you. | Great, talk at ten.
    We can address that with 40 Salesforce seats on Tuesday.
    Let me address it at 3 Thursday.
    Her birthday party ran late, so can we do June 6?
    That's Terrence, W-H-I-T-L-O-C-K.
    I'll need your account number. | Okay. | Saturday at ten-thirty, if that's open.
    I have the address. | You drive carefully.
    Your address and name? | Tibbets, two Bs.
""")
def test_prices_rates_counts_dates_and_names_are_never_masked(example):
    check(example)


def test_only_the_kinds_asked_for_are_masked():
    assert mask("415-555-0142\nand 123-45-6789", SECRET) == "415-555-0142\nand [SSN]"
