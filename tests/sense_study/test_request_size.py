import pytest

from predictor.sense.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES


def post(client, length):
    return client.post("/admin/jobs/", {"a": "b"}, CONTENT_LENGTH=str(length))


@pytest.mark.django_db
def test_a_stranger_cannot_send_a_large_request(client):
    response = post(client, MAX_REQUEST_BYTES + 1)
    assert response.status_code == 413
    assert "5 MB" in response.text


def test_a_researcher_can_upload_up_to_the_limit(admin_client):
    assert post(admin_client, MAX_UPLOAD_BYTES).status_code == 200
    assert post(admin_client, MAX_UPLOAD_BYTES + 1).status_code == 413
