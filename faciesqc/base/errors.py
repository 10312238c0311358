"""The two ways in which a job ends early on purpose."""


class InputError(Exception):
    """Input was refused. The message names the file, the place and the mend."""


class Cancelled(Exception):
    """The user cancelled the job, or a newer request superseded it."""
