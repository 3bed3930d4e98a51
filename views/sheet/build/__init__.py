"""Building a character: the Build, Skills and Feats tabs, and the guide that leads through them."""
