"""Element types by the names that rwfuzz gives them."""

from typing import Any

import numpy as np


def numpy_type(name: str) -> Any:
    if name in np.sctypeDict:
        return np.dtype(name)
    import ml_dtypes

    return np.dtype(getattr(ml_dtypes, name))
