"""House rules: one module a switch, in folders by topic. No other code asks whether a rule is on."""
