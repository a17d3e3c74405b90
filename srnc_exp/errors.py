"""The errors that the command line tells apart."""


class UsageError(Exception):
    """A mistake in the command, config or data. The message names the cause and the cure."""


class TrainingDiverged(RuntimeError):
    """A loss or a prediction is no longer a finite number."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise UsageError(message)
