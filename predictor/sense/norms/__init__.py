"""People's ratings of real words: the Lancaster norms or a researcher's own."""

from predictor.sense.norms.loading import LANCASTER, Norms, load_norms
from predictor.sense.norms.scales import SCALE_COLUMNS
