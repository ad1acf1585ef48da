"""What a scatter plot is about: its title, then the titles of x and y."""

from trace_tasks_core import Stream
from trace_tasks_core.draw.rulers import Ruler
from trace_tasks_core.topics import Quantity

UNSIGNED = Quantity("An amount", "", 4000, ())
SIGNED = Quantity("A balance", "", 4000, (), signed=True)
"""The axes of a fine grid are sized for these, and each of its topics suits them."""

_TOPICS = (
    ("Shop visits and sales", "Visits", "Sales"),
    ("Route length and ridership", "Length in km", "Riders"),
    ("Rainfall and crop yield", "Rainfall in mm", "Yield in kg"),
    ("Ad spend and sign-ups", "Spend in dollars", "Sign-ups"),
    ("Practice and test scores", "Minutes of practice", "Score"),
    ("Parcel weight and distance", "Weight in kg", "Distance in km"),
    ("Orchard size and harvest", "Trees", "Crates picked"),
    ("Machine use and repair cost", "Hours of use", "Cost in dollars"),
    ("Library stock and loans", "New titles", "Loans"),
    ("Panel area and solar output", "Area in square feet", "Output in kWh"),
    ("Trail length and climb", "Length in km", "Climb in m"),
    ("Server load and response time", "Requests per second", "Delay in ms"),
)
_AMOUNTS = (
    ("Altitude and rainfall at weather stations", "Altitude in m", "Rainfall in mm"),
    ("Size and prices of resorts", "Beds", "Price a week in dollars"),
    ("School size and spending on books", "Pupils", "Dollars a class"),
    ("Floor area and daily takings of shops", "Area in square feet", "Takings in dollars"),
    ("Size and yield of farms", "Area in acres", "Yield in kg an acre"),
    ("Price and sales of furniture lines", "Price in dollars", "Units sold"),
    ("Depth and flow of boreholes", "Depth in feet", "Flow in liters an hour"),
)
_BALANCES = (
    ("Orders and profit by branch", "Orders", "Profit in dollars"),
    ("New homes and migration by district", "Homes built", "Net migration"),
    ("Altitude and mass balance of glaciers", "Altitude in m", "Balance in mm"),
    ("Ad spend and change in members", "Spend in dollars", "Net new members"),
)


def topic_for(rng: Stream, y: Ruler) -> tuple[str, str, str]:
    """A topic that suits the vertical axis."""
    return rng.pick(_TOPICS if y.parts == 1 else _BALANCES if y.minimum < 0 else _AMOUNTS)
