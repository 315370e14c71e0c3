"""The other browser tests prove something only if a page's faults are noticed."""

from tests.making import ODO, sample


def test_errors_and_blocked_content_are_noticed(open_table):
    phone = open_table(sample(ODO)).phone()
    assert phone.faults == []
    with phone.context.expect_event("weberror"):
        phone.page.evaluate("queueMicrotask(() => { throw new Error('thrown') })")
    with phone.page.expect_console_message(lambda message: "policy's" in message.text):
        phone.page.evaluate("document.body.setAttribute('style', 'color: red')")
    faults = "\n".join(phone.faults)
    assert "thrown" in faults and "style-src" in faults
    phone.faults.clear()


def test_the_page_is_served_again_after_a_restart(open_table):
    table = open_table(sample(ODO))
    phone = table.phone()
    table.quit()
    table.start_again()
    assert phone.page.reload().ok and table.sheet("Odo Pell").name == "Odo Pell"
