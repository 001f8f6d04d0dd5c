"""What only the Windows bundle needs: its libraries, its installer, and Wine to try them."""
