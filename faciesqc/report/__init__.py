"""The PDF report, the workbook and the other exports."""
