def offered(heading):
    heading.care_menu.aboutToShow.emit()
    return {action.text(): action for action in heading.care_menu.actions()}


def test_temporary_hit_points_are_given_from_the_menu_and_shown_beside_the_rest(window, answer):
    def fill(form):
        form.editors["dice"].setText("6")
        form.accept()

    heading = window.workspace.show_page("Party").heading
    answer(fill)
    offered(heading)["Temporary hit points…"].trigger()
    assert heading.health.text() == "hp 41 / 54 · +6 temp"


def test_only_the_dead_can_be_raised(window, answer):
    heading = window.workspace.show_page("Party").heading
    assert "Raise the dead…" not in offered(heading)
    answer(lambda form: form.accept())
    offered(heading)["Slay outright…"].trigger()
    assert (heading.health.text(), next(iter(offered(heading)))) == ("hp 41 / 54 · dead", "Raise the dead…")
