"""The bodies of this app's jobs."""

from analysis.work import data, explore, reports
