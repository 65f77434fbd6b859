"""Key combinations that the system delivers while another app has the focus."""
