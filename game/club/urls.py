from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [path("about/", TemplateView.as_view(template_name="club/about.html"), name="about")]
