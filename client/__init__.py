"""Everything that touches the world."""

import gc

# Importing makes many objects and no garbage, and looking for some takes a tenth of a launch.
gc.set_threshold(20_000)
