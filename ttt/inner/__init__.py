"""What the board, the trees and the searches stand on. No lesson needs any of it to be read."""
