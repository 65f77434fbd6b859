"""Model-written turns. Braces hold what must go, brackets what may go, and a bar ends a turn."""

EMAILS = """
Sure, it's {priya dot raman at northwind dot com}, and copy my boss.
Send it to {jmoore eighty four at gmail dot com} when you can.
It's {tom underscore becker at yahoo dot com}.
My email is {anna hyphen lee at blue dash river dot org} if that helps.
That would be {j dot r dot okafor at contoso dot io}.
It's {m c g r a t h at outlook dot com}, thanks.
It's {K-O-W-A-L-S-K-I at fabrikam dot net}.
My email is {sarah jane miller}[, all one word,] {at hotmail dot com}.
It's {bigdog rentals} [all one word] {at gmail dot com} for invoices.
It's {kathy}[, that's Kathy with a K,] {at example dot com}.
Use {jon}[, no H,] {dot peters at acme dot com} please.
It's {steph dot wu}[, that's W U,] {at litware dot com}.
Email me at {dev at green valley dental dot com} tomorrow.
It's {marco at smith and sons plumbing dot com}.
I'm {lucy at north-star-labs dot co dot uk} these days.
It's {oliver dot grant at btinternet dot co dot uk}, cheers.
My email is {danny boy seventy seven at gmail}.
Just use {rkapoor at gmail}, that one is fine.
It's {maria dot santos at hotmail} and I check it daily.
You can reach me on {pete99 at yahoo} any time.
It's {nina at acme dot com}. | And the personal one? | [Same but] {at gmail dot com}.
My work email is {raj at initech dot com}, and home is the [same but] {at outlook}.
It's {bob at acme dot com}[, sorry,] {dot net}.
It's {lisa dot chen}[, no wait,] {lisa underscore chen at globex dot com}.
It's {mark at initech dot com}[, sorry, I mean] {mark dot hall at initech dot com}.
What's your email? | {helen dot park} | {at example dot com}
What's your email? | It's {helen dot park at} | {example dot com}.
It's {greg at tailspin toys} | {dot com}.
It's {greg at tailspin dot} | {com}, and thanks.
My email is {wendy} | {dot olsen at proseware dot com}.
My email is {wendy dot} | Okay. | {olsen at proseware dot com}.
It's {carl dot diaz at fabrikam} | Mm-hmm. | {dot com}.
What's the best email? | {t nguyen} | Got it. | {forty two} | {at icloud dot com}.
It's {amy at wingtip dot co} | {dot uk}.
It's {fay dot ito at adatum dot com}. | So that's {fay dot ito at adatum dot com}, right? | Yes.
Let me read that back, {d as in dog, a, n at example dot com}.
I have {b as in boy, r as in Robert, eleven at aol dot com} on file.
Write to ({dana@example.com}) or call.
Contact:{dana.w+crm@mail.example.co.uk}; thanks.
Is it "{o'brien_t@example.ie}"?
Copy <{li-wei@big-corp.com}>, {sam@x.io}, and legal.
It's {dana at example.com}, thanks.
It's {dana.white at example.com} for now.
It's {dana @ example . com} I think.
It's {dana dot white@example.com} for now.
Send it to {dana@gmail} tonight.
It's {ken at sign contoso dot com}.
It's {ken, at symbol, contoso, dot, com}.
It's {ruth period adams at state dot gov}.
She is {p dot singh at cs dot stanford dot edu} on campus.
It's {hans punkt meyer at web dot de}.
Try {chloe at bigpond dot com dot au} instead.
It's {vikram at the rate gmail dot com}.
It's {vikram at the rate of infosys dot com}.
It's, um, {joe, uh, dot, um, russo at, uh, comcast dot net}.
It's {alex two thousand and one at proton dot me}.
It's {double a ron at live dot com}.
My email is {sam plus billing at fastmail dot com}.
It's {capital T, lowercase h, o, m at verizon dot net}.
It's {zoe at three sixty media dot agency}.
Please forward the quote to {accounts at redwood dot com} before Friday.
Loop in {omar at contoso dot ai} and {beth at contoso dot ai} on pricing.
Yeah so {mike dot t at g mail dot com} works best.
It's {will dot may at acme dot com}.
My email is [the] {real tina at gmail dot com}.
It's [my first name dot my last name] {at globex dot com}.
It's {erin at lakeside}[, that's one word,] {dot com}.
It's {phil at kwik}[, spelled K W I K,] {dash fit dot com}.
It's {gwen dot four}[, the number four,] {at example dot com}.
It's {J. P. Morales at example dot com}.
Her address is {Tess dot Ford at Example dot Com}. She signs contracts.
It's {ian under score ross at sky dot com}.
My email is {leo at hot mail}.
What's your email? | {jess harper at acme}. | Thanks, sending now.
It's {noah dot b at gmail dotcom}.
It's {eva_1990 at gmx dot net}, okay?
What's your email? | It's {bryn walsh}. | {B R Y N}. | {At gmail dot com}.
It's {sean at acme dot com}[, that's] {S E A N}.
It's {kim at acme dot com}. | Was that {kim with an I}? | Yes.
The invoice went to {paula at woodgrove bank dot com} but nobody paid it.
""".strip().splitlines()

ADDRESSES = """
We live at {418 Maple Avenue} with two kids.
It's {twelve oh five North Larkspur Lane, apartment four B}.
Ship it to {77 W 52nd St, Suite 900} by Monday.
I'm at {nine Kingfisher Close}[, Reading,] {RG1 4QT}.
It's {Flat 3, 22 Albion Mews}[, London].
The address is {Hauptstrasse 15}[, 10115 Berlin].
I live at {Calle Mayor 8}[, Madrid].
We moved to {14 rue de la Paix} last year.
Send it to {Via Roma 27} please.
My address is {Keizersgracht 123}[, Amsterdam].
It's {Unit 5, 60 Wattle Parade}[, Sydney].
Mail goes to {P.O. Box 4471} now.
It's {forty two Old Mill Crescent}.
The house is {3300 County Road 12}.
I'm at {eighty eight El Camino Real} for now.
What's your address? | {Six fifteen} | {Juniper Court}.
My address is {two ten Broadway}.
We're at {Avenida Paulista 1578} until June.
It's {221B Baker Street}, near the station.
I live on {Birchwood Drive, number nineteen}.
It's {Berliner Straße 4a}, second door.
The address is {seventeen Harbour Quay}.
We bought {5 Foxglove Gardens} in May.
I live at {31 Elm Street}[, sorry,] {thirty three}.
It's {902 Cedar Trail}. | Any unit? | {Apartment twelve}.
""".strip().splitlines()

BIRTH_DATES = """
I was born {March twelfth, nineteen eighty}[, sorry,] {the thirteenth}.
Date of birth? | {June third, ninety one}. | Thanks. | [Sorry,] {the fourth}.
My birthday is {May fifth}[, no,] {sixth, nineteen seventy two}.
My date of birth is {4/12/1985}[, I mean] {4/13/1985}.
I was born on {the second of July nineteen sixty}[, actually] {sixty one}.
Date of birth? | {October ninth}[, sorry,] {November ninth, eighty eight}.
DOB is {January 8, 1979}. | {January 18}? | [No,] {the eighth}.
I was born {August first, 1990}[, sorry, not] {August}[,] {April}.
I was born {May 2, 1970}. | Great, can we meet on the thirteenth?
My birthday is {April tenth, 1982}. Sorry, the rate was six percent?
""".strip().splitlines()

UNCUED_NUMBERS = """
{four one one one} | {one one one one} | {one one one one} | {one one one one}
Okay, {4242} | {4242} | {4242} | {4242}
Here we go, {5555} | Yep. | {5555} | Yep. | {5555} | {4444}
{five three six} | {two two} | {eight seven four one}
It's {536} | Okay. | {22} | Go on. | {8741}
Ready? {Forty two forty two} | {forty two forty two} | {forty two forty two} | {forty two forty two}
Sure, {3782} | {822463} | {10005}
Hang on, {six oh one one}, | {one one one one, one one one one}, | {one one one seven}.
{219-} | {09-9999}
Right, {four triple zero} | {oh five six six} | {five five six six} | {five five five six}
Found it. {Two one nine}, um | {oh nine} | {nine nine nine nine}
{4012} | Mm-hmm. | {8888 8888} | Mm-hmm. | {1881}, that's all.
""".strip().splitlines()

LOOK_ALIKES = """
Let's meet at ten.
Look at example three.
I worked at Google for six years.
We looked at Outlook and at Gmail last year.
I'll email you at noon.
She was at Yahoo before the dot com crash.
Send the email at five on the dot.
We are good at marketing. | Net revenue is up.
I'm at home. | Dot will join later.
What's your email? | I'll put it in the chat.
My email is down at the moment.
We have three ways to close.
It's a two way street.
We are five years down the road.
We sell via partners 80 percent of the time.
It costs 4200 | a month for 250 seats.
Take a look at slide four, the dot plot.
Our email is hosted at Gmail.
It's {dana at acme dot com}. | Great, see you at ten.
It's {dana at acme dot com}. | Same time at the office?
I was born {May 2, 1970}. | Shall we meet on the twelfth? | No, the thirteenth.
We live at {418 Maple Avenue}. Actually, two kids live there too.
Thanks for the demo. | {dana at acme dot com} is where to send it.
Hi Bob, that's {dana at example dot com}.
What's your email? | One moment please. | {dana at example dot com}
How many seats? | 250 | And next year? | 400
What are we looking at? | Gmail and Outlook, mostly.
We run the whole team | at Google scale.
""".strip().splitlines()
