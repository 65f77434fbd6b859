"""The Playbook page: things to say, and the documents folder."""
