"""The Forms tab: other forms, templates, Hit Dice and companions."""
