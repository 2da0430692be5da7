"""What a server process has one of: its environment and its open cases."""

from dotenv import load_dotenv
from langsmith.utils import get_env_var

from phasegate.nodes.investigation import Caseload
from phasegate.settings import load_settings

# The `env` entry of langgraph.json keeps a bare LangSmith key from starting tracing, so it
# cannot also name this file. LangSmith has cached its variables by now.
load_dotenv(".env", encoding="utf-8-sig")
get_env_var.cache_clear()  # type: ignore[attr-defined]

caseload = Caseload(given=load_settings(), served=True)
