"""Run folders, sweeps, launchers, loggers and tuning. Only workers import torch."""
