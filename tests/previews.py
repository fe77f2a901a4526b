"""Going through the page that shows how uploads were read."""


def previewed(client, run_jobs, url, data):
    """Post a form, let its job run, and give the page that the researcher ends on."""
    response = client.post(url, data)
    if response.status_code != 302:
        return response
    run_jobs()
    return client.get(response.url, follow=True)


def corrected(page, key=None, columns=(), fields=(), **more_columns):
    """The address and data that the page sends, once she has changed these of the file `key`.

    A column is given its role, or its role and scale.
    """
    data = {"attempt": page.context["job"].attempt}
    for form in page.context["forms"].values():
        shown = {field.html_name: field.value() for field in (*form, *(form.more or ()))}
        data |= {name: value for name, value in shown.items() if value not in (None, False)}
    for name, said in dict(columns, **more_columns).items():
        [at] = (at for at, each in page.context["forms"][key].offered.items() if each.name == name)
        role, scale = (said, "") if isinstance(said, str) else said
        data |= {f"{key}-role{at}": role, f"{key}-scale{at}": scale}
    data |= {f"{key}-{name}": value for name, value in dict(fields).items()}
    return page.request["PATH_INFO"], data


def accepted(client, run_jobs, page):
    assert page.context["found"].summary.ready, page.context["found"].problem
    return previewed(client, run_jobs, *corrected(page))
