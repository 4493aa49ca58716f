# A site file makes this folder a suite of its own.
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
