"""The bodies of this app's jobs."""

from predictor.work import models, pools
