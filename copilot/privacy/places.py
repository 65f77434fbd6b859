"""The vocabulary of addresses. An underscore stands for a space."""

STREET_TYPES = """
    street st avenue ave road rd boulevard blvd lane ln drive dr court ct terrace parkway pkwy
    crescent hwy turnpike cir
"""
LOOSE_STREET_TYPES = """
    way place pl circle trail loop square sq plaza close row path pike alley run ridge point pointe
    crossing cove bend commons reach park gardens grove hill hills heights hollow landing pass walk
    view mews highway trace glen green creek meadow meadows manor estates quay wharf parade rise
    expressway freeway causeway junction harbor vista valley springs station bypass spur
    race chase gate ferry mill mills fork forks knoll bluff shore shores summit
"""
"""These are everyday words too, so they count only with capitals or after a cue."""
FOREIGN_OPENINGS = """
    rue rua calle avenida avda av via viale piazza corso chemin camino paseo carrer praça plaza
    strada ul ulica quai impasse allée boulevard avenue jalan
"""
FOREIGN_ENDINGS = """
    strasse straße str gasse weg platz allee damm straat laan gracht plein gatan vägen vej gade
    veien vegen gata katu tie kuja utca út
"""
STATES = """
    alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii
    idaho illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan
    minnesota mississippi missouri montana nebraska nevada new_hampshire new_jersey new_mexico
    new_york north_carolina north_dakota ohio oklahoma oregon pennsylvania rhode_island
    south_carolina south_dakota tennessee texas utah vermont virginia washington west_virginia
    wisconsin wyoming ontario quebec alberta british_columbia
"""
COUNTRIES = """
    usa united_states canada mexico brazil uk united_kingdom england scotland wales ireland france
    germany spain portugal italy netherlands belgium switzerland austria denmark norway sweden
    finland iceland poland czech_republic hungary greece israel india singapore japan australia
    new_zealand south_africa
"""
STATE_CODES = """
    AL AK AZ AR CA CO CT DC DE FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM
    NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY PR AA AE AP ON QC BC AB
"""
