"""A program never inherits the host's role, so a lobby can have players and no host."""

from tests.harness.client import HTTP, Client, lobby

JOIN = "mutation($id: ID!) { joinTable(tableId: $id, program: true) { refusal { code } } }"


def test_its_page_tells_a_seated_program_that_a_host_is_needed(site):
    table_id, ann = lobby(site, "Ann")
    for name in ("Robo", "Otto"):
        program = Client.guest(site, name)
        program.query(JOIN, id=table_id)
    ann.do("leaveTable", tableId=table_id)
    cookie = {"cookie": f"magblast_token={program.token}"}
    page = HTTP.get(f"{site.url}/tables/{table_id}", headers=cookie).text
    assert "This table needs a host" in page and "2 players are seated." in page
