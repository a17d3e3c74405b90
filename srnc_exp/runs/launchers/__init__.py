"""Where runs are done: in local workers, on Slurm, or through a Hydra plug-in."""
