def pytest_collectstart(collector):
    """A stored lesson keeps an explorer's picture, not its script. tests/browser tries those."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("application/javascript",)
