# The site offers this book as a PDF, wherever the pdf extra is installed.
pdf: {download: auto}
