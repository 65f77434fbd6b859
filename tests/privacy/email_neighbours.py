"""Model-written turns with ordinary words beside an address, marked as in `spoken_cases`."""

NEIGHBOURS = """
Honestly {dana at example dot com} works best.
Sure thing {dana dot k at example dot com} thanks.
Better use {raj at initech dot com} going forward.
Please add {omar at contoso dot ai} as well.
Just put {info at acme dot com} down.
Forward everything straight to {tess at acme dot com} today.
Ask Maria {maria dot lopez at acme dot com} about it.
That's Priya Raman {priya dot raman at northwind dot com} in finance.
That's Priya Raman, {priya at northwind dot com}, in finance.
Our controller {ben dot ito at adatum dot com} signs off.
My wife's {jo underscore hall at yahoo dot com} if you need it.
Mine's {kim at acme dot com} and Tom's {tom at acme dot com} okay.
My assistant's {lee at acme dot com} she books everything.
The work one {dana dot k at acme dot com} not the other.
The personal one, {dana at gmail dot com}, is better.
Use the new one {dana at acme dot com} from now on.
All lowercase {dana dot k at example dot com} no spaces.
All lowercase, {dana at example dot com}, no spaces.
All one word, {danak at example dot com}, thanks.
No caps {bob at acme dot com} nothing fancy.
It's {bob at acme dot com} all lowercase.
It's {bob at acme dot com}, spelled the usual way.
It's {bob at acme dot com} spelled like it sounds.
It's {bob at acme dot com} dot the i's and send it.
It's {bob at acme dot com} but Gmail keeps blocking you.
It's {bob at acme dot com} or just call me.
It's {bob at acme dot com} and our site is acme dot com.
It's {bob at gmail} and the site is acme dot com.
It's {bob at gmail} not [acme dot com].
Try {sue at yahoo} otherwise {sue at acme dot com} works.
Either {amy at acme dot com} or {amy dot b at gmail dot com} is fine.
First {amy at acme dot com} then {joe at acme dot com} please.
Copy {amy at acme dot com} plus {joe at acme dot com} on it.
Send {amy at acme dot com} a copy.
Billing goes through {accounts at redwood dot com} every month.
Thanks Bob {dana at example dot com} is right.
Thanks, Bob. {dana at example dot com}. Talk soon.
Yes ma'am {carl dot diaz at fabrikam dot com} thank you.
Absolutely {carl at fabrikam dot com} anytime.
I think {carl at fabrikam dot com} should work.
I believe it's {carl at fabrikam dot com} these days.
We usually check {support at acme dot com} first.
Shoot me a note {pete99 at yahoo dot com} whenever.
Easiest way {m c g r a t h at outlook dot com} cheers.
Got a pen, {j dot r at contoso dot io}, that's all.
Keep it simple {dana@example.com} all lowercase.
Ask Dana White dana's on {dana.white@example.com} most days.
Cc {li@big.com} plus {sam@x.io} thanks a lot.
It's {dana@example.com}, but outlook.com was down.
Invoices reach {dana.white at example.com} faster.
My colleague Sam {sam dot ng at acme dot com} handles security.
Look at this {dana at example dot com} right there.
What's your email? | Sure thing. | {dana dot k} | {at example dot com} thanks.
What's your email? | Good question {dana dot k at example dot com} I guess.
It's {dana at acme dot com}. | Perfect, I'll start with a B.
It's {dana at acme dot com} thanks Bob.
""".strip().splitlines()
