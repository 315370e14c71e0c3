"""Drawing the forms that `views` defines. Nothing here knows what any form is about."""
