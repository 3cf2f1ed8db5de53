"""Can I trust what I measured on this network, and which nodes make it fragile?"""
