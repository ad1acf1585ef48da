"""What the shops sell, by department. Each thing costs a few dollars."""

Stock = dict[str, tuple[str, ...]]

GOODS: Stock = {
    "Produce": ("Apples", "Carrots", "Lemons", "Spinach", "Onions", "Grapes", "Peppers", "Melon"),
    "Bakery": ("Bagels", "Baguette", "Muffins", "Rolls", "Scones", "Pretzels", "Brownies", "Waffles"),
    "Dairy": ("Milk", "Butter", "Yogurt", "Cheddar", "Cream", "Feta", "Kefir", "Ricotta"),
    "Pantry": ("Rice", "Pasta", "Lentils", "Honey", "Flour", "Oats", "Vinegar", "Cocoa"),
    "Household": ("Soap", "Sponges", "Candles", "Foil", "Napkins", "Bleach", "Matches", "Tissues"),
}
TRADES: dict[str, Stock] = {
    "Grocers": {
        "Produce": (*GOODS["Produce"], "Leeks", "Pears", "Radishes", "Plums"),
        "Bakery": (*GOODS["Bakery"], "Croissants", "Rye bread", "Pita", "Doughnuts"),
        "Dairy": (*GOODS["Dairy"], "Brie", "Gouda", "Sour cream", "Mozzarella"),
        "Pantry": (*GOODS["Pantry"], "Sugar", "Couscous", "Mustard", "Olive oil"),
    },
    "Hardware": {
        "Fixings": (
            "Wood screws", "Hex bolts", "Washers", "Rivets", "Wall plugs", "Nails",
            "Wing nuts", "Hinges", "Brackets", "Cup hooks", "Dowels", "Latches",
        ),
        "Plumbing": (
            "Elbows", "Couplings", "Hose clips", "Valves", "Pipe caps", "O-rings",
            "Sink plugs", "Gaskets", "Thread tape", "Strainers", "Reducers", "Plungers",
        ),
        "Electrical": (
            "Fuses", "Bulbs", "Sockets", "Cable ties", "Batteries", "Switches",
            "Terminals", "Conduit", "Adapters", "Wire nuts", "Grommets", "Faceplates",
        ),
        "Paint": (
            "Brushes", "Rollers", "Primer", "Sandpaper", "Filler", "Trays",
            "Scrapers", "Thinner", "Dust sheets", "Varnish", "Caulk", "Stirrers",
        ),
    },
    "Stationers": {
        "Writing": (
            "Pencils", "Gel pens", "Markers", "Erasers", "Refills", "Ballpoints",
            "Sharpeners", "Nibs", "Ink", "Leads", "Fineliners", "Chalk",
        ),
        "Filing": (
            "Binders", "Folders", "Dividers", "Sleeves", "Box files", "Paper clips",
            "Staples", "Index tabs", "Clipboards", "Wallets", "Spines", "Fasteners",
        ),
        "Mailing": (
            "Envelopes", "Labels", "Tape", "Twine", "Cartons", "Bubble wrap",
            "Tubes", "Postcards", "Mailers", "Seals", "Tags", "Kraft paper",
        ),
        "Art": (
            "Crayons", "Pastels", "Charcoal", "Sketch pads", "Palettes", "Glitter",
            "Clay", "Stencils", "Canvases", "Gouache", "Felt", "Beads",
        ),
    },
}  # fmt: skip
