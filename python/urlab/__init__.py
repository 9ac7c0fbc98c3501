"""The Royal Game of Ur and five more board games, for learners and optimisers of your own.

`rules` is as the `ur` command's `--rules` takes it: "finkel", "blitz:3", "connect4", "ludo:4".
An agent is a name from `ur agents`, the path of an agent file, "ugi:COMMAND", or a `Policy`.
"""

from importlib.metadata import version

from ._commands import run
from ._environment import BoardEnv, env
from ._genomes import Genome, evaluate, genes, genome, save_agent
from ._policy import Agent, Policy
from ._series import grade, match
from ._vector import VectorEnv

__version__ = version("urlab")
__all__ = [
    "Agent",
    "BoardEnv",
    "Genome",
    "Policy",
    "VectorEnv",
    "env",
    "evaluate",
    "genes",
    "genome",
    "grade",
    "match",
    "run",
    "save_agent",
]
