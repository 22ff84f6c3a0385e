import os

from hypothesis import settings

# As in the app: BLAS threads only get in the way of arrays this narrow.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
