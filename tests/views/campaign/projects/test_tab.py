from models.campaign.roster import party
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from views.rules.action_form import ActionForm
from views.rules.desk_panel import ListingPanel


def test_the_projects_tab_leads_to_the_rules_until_one_is_on(qtbot, answer, window, sample):
    def fill(form):
        form.editors["name"].setText("Ferry")
        form.accept()

    tab = window.workspace.show_page("Campaign").show_tab("Projects")
    tab.rules_button.click()
    assert window.workspace.page("Rules").isVisible()
    sample.apply(switch_rule, RULES["projects"], True)
    window.workspace.show_page("Campaign")
    assert (tab.empty.isVisible(), tab.tabs.count()) == (False, 2)
    panels = {panel.listing.title: panel for panel in tab.findChildren(ListingPanel)}
    answer(fill, lambda form: form.accept(), lambda form: form.accept(), fill)
    panels["Projects"].buttons["Begin a project"].click()
    panels["Roles"].buttons["Give a role in a project"].click()
    panels["Projects"].buttons["Work a watch on a project"].click()
    panels["Goals"].buttons["Change a project's goal"].click()
    assert window.workspace.clock.time.text() == "12 Seedtime, 18:20"
    assert panels["Projects"].table.rows.rows[0].value.cells[:2] == ("Ferry", "1")


def test_a_challenges_roll_goes_to_one_who_has_yet_to_act_with_the_skill_they_chose(window, sample):
    sample.apply(switch_rule, RULES["skill-challenges"], True)
    actions = {action.button: action for desk in sample.table.ruleset.desks for action in desk.actions}
    ilsa, grusk, *_ = party(sample.campaign)
    ActionForm(window, sample, actions["Begin"], {"name": "Council"}).accept()
    ActionForm(window, sample, actions["Choose"], {"creature": grusk.id, "skill": "intimidate", "dc": 12}).accept()
    ActionForm(window, sample, actions["Roll"], {"creature": ilsa.id}).accept()
    values = ActionForm(window, sample, actions["Roll"], {"creature": ilsa.id, "skill": "climb", "dc": 15}).values
    assert (values["creature"], values["skill"], values["dc"]) == (grusk.id, "intimidate", 12)
