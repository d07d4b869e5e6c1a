"""What `engines/run` and `engines/lint` are made of. Needs Python 3.11 and nothing else."""
