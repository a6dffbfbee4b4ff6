"""Shows a blank, transparent page in Qt WebEngine until killed: old-engine.py PyQt5|PyQt6 WIDTH HEIGHT.

Debian 12 builds Qt 5's on Chromium 87 and Qt 6's on Chromium 102. old-engine.js drives the page.
"""
import sys
from importlib import import_module

binding, width, height = sys.argv[1:]
qt = import_module(f"{binding}.QtCore").Qt
web = import_module(f"{binding}.QtWebEngineWidgets")
application = import_module(f"{binding}.QtWidgets").QApplication(["old-engine"])

view = web.QWebEngineView()
view.page().setBackgroundColor(qt.GlobalColor.transparent)
view.setFixedSize(int(width), int(height))
view.loadFinished.connect(lambda _: print("loaded", flush=True))
view.setHtml("<!doctype html>")
view.show()
application.exec()
