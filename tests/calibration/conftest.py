from tests.support.judging import models

__all__ = ["models"]
