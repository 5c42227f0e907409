"""A collection is a table to `sync`, and to the functions that take one."""

from tests.posts.blogging import pipes, sync
from tests.support import dicebook_command


def test_a_post_keeps_its_own_column_beside_a_collection(write):
    write("rules.yml", "collections: {gear: {from: gear.csv}}")
    write("gear.csv", "Name,Cost\nRope,5\nLamp,9\n")
    table = pipes("Name,Cost,Mine", "Rope,5,good", "Lamp,8,dim")
    post = write(
        "post.md", f'<!-- dicebook: gear; keep "Mine" -->\n\n{table}\n<!-- /dicebook -->\n'
    )
    sync()
    assert table.replace("8", "9") in post.read_text()
    assert dicebook_command("show", 'cell(transposed(gear), "Cost", "Lamp")').stdout == "9\n"
