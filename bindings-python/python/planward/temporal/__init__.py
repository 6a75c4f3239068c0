"""Runs plans on a fleet of Temporal workers. `python -m planward.temporal` is its command."""

import sys
from importlib.util import find_spec

if sys.platform == "win32":
    raise ImportError("planward.temporal needs Linux or macOS; on Windows, use it under WSL")
if not (find_spec("temporalio") and find_spec("psutil")):
    raise ModuleNotFoundError("planward.temporal needs its extra: pip install 'planward[temporal]'")

from ._cleanup import CleanupWorkflow as CleanupWorkflow
from ._cleanup import schedule_cleanup as schedule_cleanup
from ._messages import Commands as Commands
from ._messages import Options as Options
from ._messages import Status as Status
from ._submit import submit as submit
from ._worker import WORKFLOW_RUNNER as WORKFLOW_RUNNER
from ._worker import serve as serve
from ._workflow import PlanWorkflow as PlanWorkflow
