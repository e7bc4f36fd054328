from tests.reporting.fixtures import study, toy  # noqa: F401
