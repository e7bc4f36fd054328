"""Many questions at once: study files, the report, checks, the nightly and its history."""
