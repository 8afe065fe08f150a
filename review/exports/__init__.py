"""An exam's scores as a spreadsheet of our own, or written into a learning system's gradebook."""
