"""All that is drawn from the house rules' declarations: the Rules page, desks and forms, a handout and the manual."""
