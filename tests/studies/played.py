"""One board with its play, in each format that can hold it. East leads from the ♦K, and declarer
gives the trick back by rising with the ace."""

DEAL = "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74"
CARDS = "D2 DA D3 D5 SK S2 S4 S7 ST S5 SA SJ SQ C5 S3 S8 C3 C6 CK CA H9 HK H4 H3"
LIN = (
    "pn|Sue,Wes,Nan,Ed|md|3SKT3HA83DA764CKQ2,S852H965DT93CAT74,SAQ964HK72DQ5CJ83,|sv|o|ah|Board 1|"
    "nt|A close one|mb|1S|mb|p|mb|2D!|an|forcing|mb|p|mb|2N|mb|p|mb|4S|mb|p|mb|p|mb|p|"
    + "".join(f"pc|{card}|" for card in CARDS.split())
    + "mc|10|"
)
PBN = f"""[Board "1"]
[West "Wes"]
[North "Nan"]
[East "Ed"]
[South "Sue"]
[Dealer "N"]
[Vulnerable "None"]
[Deal "{DEAL}"]
[Declarer "N"]
[Contract "4S"]
[Result "10"]
{{A close one}}
[Auction "N"]
1S Pass 2D =1= Pass
2NT Pass 4S AP
[Note "1:Alert: forcing"]
[Play "E"]
D2 DA D3 D5
S7 SK S2 S4
SJ ST S5 SA
C5 S3 S8 SQ
C6 CK CA C3
H4 H3 H9 HK
*
"""
LINK_BY_FIELDS = (
    "https://example.org/handviewer.html?s=sKT3hA83dA764cKQ2&w=s852h965dT93cAT74&n=sAQ964hK72dQ5cJ83"
    "&sn=Sue&wn=Wes&nn=Nan&en=Ed&b=1&d=n&v=o&a=1sp2d!(forcing)p2np4sppp&c=10&p="
    + CARDS.replace(" ", "").lower()
)
RBN = """% RBN
B 1
N Nan+Sue:Wes+Ed
H N:AQ964.K72.Q5.J83:J7.QJT4.KJ82.965:KT3.A83.A764.KQ2:
A NZ:1SP2D*^1P:2NP4SA
1 forcing
P D2A35:SK247:ST5AJ:SQC5S3S8:C36KA:H9K43
R 10+420
{A close one}
"""
GIB = (
    "852.965.T93.AT74 AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2:" + "0123456789ABCD012345"
)
