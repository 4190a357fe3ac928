"""Still pictures of boards, trees and counts."""
