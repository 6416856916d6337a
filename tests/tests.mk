SERVER := build/server
