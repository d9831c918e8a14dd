"""The routes behind the page. They are private: only `/api/v1` is promised to stay."""
