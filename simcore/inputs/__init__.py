"""Rule files, study files, spreadsheets and strategies, read into validated objects."""
