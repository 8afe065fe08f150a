"""Networks, trees and graphs, drawn from a list of edges."""
