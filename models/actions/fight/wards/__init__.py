"""Magic that protects, summons or undoes other magic."""
